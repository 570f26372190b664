#include "common/system/disk.h"

#include "common/system/output.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 1 << 30 }; /* macOS refuses to move 2 GB in one call */

int disk_open_unnamed(const char *folder)
{
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/chomp-XXXXXX", folder);
    const int descriptor = mkstemp(path);
    if (descriptor >= 0) unlink(path);
    return descriptor;
}

bool disk_read_at(int descriptor, uint64_t offset, uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(descriptor, bytes + done, MIN(size - done, MOST_AT_ONCE), (off_t)(offset + done));
        if (got == 0) errno = ENODATA;
        if (got <= 0 && errno != EINTR) return false;
        done += (size_t)MAX(got, 0);
    }
    return true;
}

bool disk_write_at(int descriptor, uint64_t offset, const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = pwrite(descriptor, bytes + done, MIN(size - done, MOST_AT_ONCE),
                                       (off_t)(offset + done));
        if (written < 0 && errno != EINTR) return false;
        done += (size_t)MAX(written, 0);
    }
    return true;
}

bool disk_free_bytes(const char *folder, double *bytes)
{
    struct statvfs status;
    if (statvfs(folder, &status) != 0) return false;
    *bytes = (double)status.f_bavail * (double)status.f_frsize;
    return true;
}
