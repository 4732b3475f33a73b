// A library for LD_PRELOAD, which takes from Linux what the variable LACKS names.

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(function) ((long (*)())dlsym(RTLD_NEXT, function))

static int lacks(const char *facility) {
    const char *list = getenv("LACKS");
    return list && strstr(list, facility);
}

static int fail(int cause) {
    errno = cause;
    return -1;
}

static int is_hidden(const char *path) {
    return strncmp(path, "/proc", 5) == 0 &&
           (lacks("proc") || (lacks("children") && strstr(path, "/children")));
}

int prctl(int option, long a, long b, long c, long d) {
    return lacks("prctl") ? fail(EINVAL) : REAL("prctl")(option, a, b, c, d);
}

int fsync(int file) {
    return lacks("fsync") ? fail(EINVAL) : lacks("disk") ? fail(EIO) : REAL("fsync")(file);
}

int open(const char *path, int flags, ...) __attribute__((alias("open64")));

int open64(const char *path, int flags, ...) {
    return is_hidden(path) ? fail(ENOENT) : REAL("open64")(path, flags, 0666);
}

int statx(int directory, const char *path, int flags, unsigned mask, struct statx *facts) {
    // Rust passes a null path to find out whether the call exists.
    const char *volatile given = path;
    return given && is_hidden(path) ? fail(ENOENT) : REAL("statx")(directory, path, flags, mask, facts);
}

DIR *opendir(const char *path) {
    return (DIR *)REAL("opendir")(is_hidden(path) ? "" : path);
}

// An emulator gives the file that it runs, where the kernel would give the emulator's.
ssize_t readlink(const char *path, char *target, size_t size) {
    const char *guest = getenv("GUEST");
    if (guest && strcmp(path, "/proc/self/exe") == 0) {
        return stpncpy(target, guest, size) - target;
    }
    return is_hidden(path) ? fail(ENOENT) : REAL("readlink")(path, target, size);
}

// A process's status may be read in small pieces, so its whole text is fetched each time.
ssize_t read(int file, void *buffer, size_t size) {
    char text[8192];
    off_t at = lacks("VmHWM") ? lseek(file, 0, SEEK_CUR) : -1;
    ssize_t length = at < 0 ? -1 : pread(file, text, sizeof text, 0);
    char *field = length > 0 ? memmem(text, length, "\nVmHWM:", 7) : NULL;
    if (!field) {
        return REAL("read")(file, buffer, size);
    }
    field[1] = '_';
    size_t left = at < length ? length - at : 0;
    size_t count = left < size ? left : size;
    memcpy(buffer, text + at, count);
    lseek(file, count, SEEK_CUR);
    return count;
}
