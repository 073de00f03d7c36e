/* XXH3 hashes, which are the same on every machine and in every release. */
#ifndef FLORET_CLI_HASH_H
#define FLORET_CLI_HASH_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* To hash several strings together, pass the hash of the earlier ones as `seed`. */
uint64_t hash_string(const char *string, uint64_t seed);

uint64_t hash_bytes(const void *bytes, size_t length);

/* Sixteen hexadecimal digits. */
typedef struct hash_text {
    char digits[17];
} hash_text;

hash_text hash_text_of(uint64_t hash);

/* Hashes a whole file without moving its stream. On failure this sets errno. */
bool hash_file(FILE *stream, uint64_t *hash);

#endif
