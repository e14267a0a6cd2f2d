/* Preloaded, it presses Ctrl-C while a file is being saved. */
#include <signal.h>

int fsync(int file) {
  (void)file;
  return raise(SIGINT);
}
