package board

// A Path is the last 16 tilts of a sequence, two bits each, the latest lowest.
// Its length is kept elsewhere.
type Path uint32

// Then returns p followed by d.
func (p Path) Then(d Direction) Path { return p<<2 | Path(d) }

// Back returns the nth tilt before the last.
func (p Path) Back(n int) Direction { return Direction(p >> (2 * n) & 3) }

// Preceded returns p, which is n tilts long, with d before it.
func (p Path) Preceded(n int, d Direction) Path { return Path(d)<<(2*n) | p }
