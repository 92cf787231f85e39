//go:build peers

#include "walk.h"

#include <algorithm>
#include <boost/polygon/polygon.hpp>
#include <cstdlib>
#include <new>
#include <vector>

namespace {

namespace bp = boost::polygon;

using Union = bp::polygon_90_set_data<int32_t>;

// A Tape measures a simple loop, corner by corner, and notes where it passes
// the two points.
class Tape {
 public:
  Tape(walk_point start, walk_point character, walk_point item) : at_(start), marks_{character, item} {}

  void extend(walk_point to) {
    const int64_t side = distance(at_, to);
    for (int i = 0; i < 2; i++) {
      if (distance(at_, marks_[i]) + distance(marks_[i], to) == side) {
        positions_[i] = length_ + distance(at_, marks_[i]);
      }
    }
    length_ += side;
    at_ = to;
  }

  int64_t shorter_way() const {
    const int64_t apart = std::abs(positions_[0] - positions_[1]);
    return std::min(apart, length_ - apart);
  }

 private:
  static int64_t distance(walk_point a, walk_point b) {
    return std::abs(int64_t{a.x} - b.x) + std::abs(int64_t{a.y} - b.y);
  }

  walk_point at_, marks_[2];
  int64_t length_ = 0, positions_[2] = {};
};

// A clean set is a list of its corners, in order of x and then y.
using Corner = Union::value_type::value_type;

// A point where two corners meet is listed twice.
bool is_contact(const Corner &a, const Corner &b) { return a.second.first == b.second.first && a.first == b.first; }

walk_point point_of(const Corner &corner) { return {corner.first, corner.second.first}; }

int64_t along_polygon(const Union &terrain, walk_point character, walk_point item) {
  const auto &corners = terrain.value();
  if (std::adjacent_find(corners.begin(), corners.end(), is_contact) != corners.end()) return WALK_CORNER_CONTACT;
  std::vector<bp::polygon_90_with_holes_data<int32_t>> pieces;
  terrain.get(pieces);
  const auto &outer = pieces.front();
  const walk_point start{(*outer.begin()).x(), (*outer.begin()).y()};
  Tape tape(start, character, item);
  for (const auto corner : outer) tape.extend({corner.x(), corner.y()});
  tape.extend(start);
  return tape.shorter_way();
}

int64_t along_vertices(const Union &terrain, size_t n, walk_point character, walk_point item) {
  // The corners of a column pair off into vertical edges as they stand. Those
  // of a row pair off too, through a hash table of each row's unpaired corner.
  const auto &corners = terrain.value();
  struct Row {
    int32_t y = INT32_MIN, unpaired = -1;
  };
  int bits = 2;
  while ((size_t{1} << bits) < 4 * n) bits++;
  std::vector<Row> rows(size_t{1} << bits);
  std::vector<int32_t> across(corners.size());
  for (size_t i = 0; i < corners.size(); i++) {
    if (i > 0 && is_contact(corners[i - 1], corners[i])) return WALK_CORNER_CONTACT;
    const int32_t y = point_of(corners[i]).y;
    // Rows that are close stay close in the table, and so in the cache.
    size_t slot = (uint32_t(y) + ((uint32_t(y) >> 6) * 0x9E3779B1u >> (32 - bits))) & (rows.size() - 1);
    while (rows[slot].y != y && rows[slot].y != INT32_MIN) slot = (slot + 1) & (rows.size() - 1);
    Row &row = rows[slot];
    if (row.unpaired >= 0) {
      across[i] = row.unpaired;
      across[row.unpaired] = i;
    }
    row = {y, row.unpaired >= 0 ? -1 : int32_t(i)};
  }

  // The first corner is the lowest of the leftmost, so it is on the outline.
  Tape tape(point_of(corners[0]), character, item);
  int32_t i = 0;
  do {
    tape.extend(point_of(corners[across[i]]));
    i = across[i] ^ 1;
    tape.extend(point_of(corners[i]));
  } while (i != 0);
  return tape.shorter_way();
}

template <typename Walk>
int64_t with_union(const walk_rect *rects, size_t n, Walk walk) {
  try {
    Union terrain(bp::VERTICAL);
    terrain.reserve(4 * n);
    for (const walk_rect *r = rects; r != rects + n; r++) {
      terrain.insert(bp::rectangle_data<int32_t>(r->x1, r->y1, r->x2, r->y2));
    }
    terrain.clean();
    return walk(terrain);
  } catch (const std::bad_alloc &) {
    return WALK_OUT_OF_MEMORY;
  }
}

}  // namespace

int64_t walk_polygon(const walk_rect *rects, size_t n, walk_point character, walk_point item) {
  return with_union(rects, n, [=](const Union &terrain) { return along_polygon(terrain, character, item); });
}

int64_t walk_vertices(const walk_rect *rects, size_t n, walk_point character, walk_point item) {
  return with_union(rects, n, [=](const Union &terrain) { return along_vertices(terrain, n, character, item); });
}
