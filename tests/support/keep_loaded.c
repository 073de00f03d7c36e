/* Linked into sanitized programs. A driver that is unloaded takes its globals with it, and all that
 * they pointed to would be reported as leaked by nobody. */
int dlclose(void *library);

int dlclose(void *library)
{
    (void)library;
    return 0;
}
