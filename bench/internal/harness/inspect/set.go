package inspect

// A digestSet holds numbers that are as good as random, so each is its own hash.
// Growing a map took most of the time of a walk over a pool.
type digestSet struct {
	slots []uint64 // a power of two of them, at most half in use; zero is free
	count int
}

// add reports whether the digest is new.
func (s *digestSet) add(digest uint64) bool {
	if 2*s.count >= len(s.slots) {
		s.grow()
	}
	digest |= 1 << 63
	for at := digest; ; at++ {
		switch slot := &s.slots[at&uint64(len(s.slots)-1)]; *slot {
		case digest:
			return false
		case 0:
			*slot = digest
			s.count++
			return true
		}
	}
}

func (s *digestSet) grow() {
	const fewest = 64 // enough for a Glance
	old := s.slots
	*s = digestSet{slots: make([]uint64, max(fewest, 4*len(old)))}
	for _, digest := range old {
		if digest != 0 {
			s.add(digest)
		}
	}
}

func (s *digestSet) reset() {
	clear(s.slots)
	s.count = 0
}
