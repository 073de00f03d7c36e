/* Linked into sanitized programs, so that no library is ever unloaded. Unloading a driver would
 * remove its globals, and the leak checker would then report all that they pointed to, with no
 * names in the stack traces by which to suppress it. */
int dlclose(void *library);

int dlclose(void *library)
{
    (void)library;
    return 0;
}
