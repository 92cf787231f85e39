#ifndef HOTPATH_BOOSTPOLYGON_WALK_H
#define HOTPATH_BOOSTPOLYGON_WALK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct { int32_t x, y; } walk_point;
typedef struct { int32_t x1, y1, x2, y2; } walk_rect;

// What the functions return in place of a length.
enum { WALK_CORNER_CONTACT = -1, WALK_OUT_OF_MEMORY = -2 };

int64_t walk_polygon(const walk_rect *rects, size_t n, walk_point character, walk_point item);
int64_t walk_vertices(const walk_rect *rects, size_t n, walk_point character, walk_point item);

#ifdef __cplusplus
}
#endif

#endif
