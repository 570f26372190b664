/* Files that are reached by descriptor and offset. A call that fails leaves its reason in errno. */
#ifndef COMMON_SYSTEM_DISK_H
#define COMMON_SYSTEM_DISK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A new file that has no name, so that the system removes it however the program ends; or -1. */
int disk_open_unnamed(const char *folder);

/* All the bytes, or a failure. A file that ends too soon gives ENODATA. */
bool disk_read_at(int descriptor, uint64_t offset, uint8_t *bytes, size_t size);
bool disk_write_at(int descriptor, uint64_t offset, const uint8_t *bytes, size_t size);

/* The bytes that an ordinary user could still write in a folder. */
bool disk_free_bytes(const char *folder, double *bytes);

#endif
