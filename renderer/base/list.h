/* A growing array, kept in a text's bytes. Pushing moves its items. */
#ifndef FLORET_BASE_LIST_H
#define FLORET_BASE_LIST_H

#include "base/text.h"

#define LIST_ITEMS(list, type) ((type *)(void *)(list)->data)
#define LIST_COUNT(list, type) ((list)->length / sizeof(type))
#define LIST_PUSH(list, item) text_append(list, (const char *)&(item), sizeof(item))

#endif
