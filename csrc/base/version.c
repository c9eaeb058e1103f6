#include "../include/minesweeper.h"

#define TEXT(number) #number
#define VERSION(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *ms_version(void) {
    return VERSION(MS_VERSION_MAJOR, MS_VERSION_MINOR, MS_VERSION_PATCH);
}
