// The farthest depth in each square of the picture is kept for two sizes of square, the fine ones first.
#include frame

const FINE_CELL = 4u;
const COARSE_CELL = 32u;

fn cell_index(cell: vec2u, coarse: bool) -> u32 {
  const RATIO = COARSE_CELL / FINE_CELL;
  let size = (vec2u(frame.size) + COARSE_CELL - 1u) / COARSE_CELL;
  return select(cell.y * size.x * RATIO + cell.x, (size.y * RATIO * RATIO + cell.y) * size.x + cell.x, coarse);
}
