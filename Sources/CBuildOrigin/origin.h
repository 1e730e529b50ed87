// Where this program was built from. The Makefile defines both for installed builds; `init --ci` pins them.

#ifndef COMMITREPORT_SOURCE
#define COMMITREPORT_SOURCE ""
#endif
#ifndef COMMITREPORT_REVISION
#define COMMITREPORT_REVISION ""
#endif

static inline const char *build_origin_source(void) { return COMMITREPORT_SOURCE; }
static inline const char *build_origin_revision(void) { return COMMITREPORT_REVISION; }
