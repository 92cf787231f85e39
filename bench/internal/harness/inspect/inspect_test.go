package inspect

import (
	"math"
	"testing"
)

type node struct {
	name   string
	flag   bool
	weight float64
	cells  []byte
	padded []struct {
		small int8
		large int64
	}
	index map[string][]string
	any   any
	next  *node
}

func sample() *node {
	n := &node{name: "n", weight: math.NaN(), cells: make([]byte, 1000), any: [2]uint{1, 2}}
	n.index = map[string][]string{"a": {"1"}, "b": {"2"}, "c": {"3"}}
	n.padded = make([]struct {
		small int8
		large int64
	}, 2)
	n.next = n
	return n
}

func TestHashSeesEveryChangeButNoAddress(t *testing.T) {
	want := Hash(sample())
	for range 10 {
		if Hash(sample()) != want {
			t.Fatal("equal data has different digests")
		}
	}
	for name, change := range map[string]func(*node){
		"string":    func(n *node) { n.name = "m" },
		"bool":      func(n *node) { n.flag = true },
		"float":     func(n *node) { n.weight = 0 },
		"byte":      func(n *node) { n.cells[999] = 1 },
		"length":    func(n *node) { n.cells = n.cells[:999] },
		"field":     func(n *node) { n.padded[1].large = 1 },
		"map value": func(n *node) { n.index["b"][0] = "9" },
		"map key":   func(n *node) { delete(n.index, "c") },
		"interface": func(n *node) { n.any = [2]uint{2, 1} },
		"pointer":   func(n *node) { n.next = sample() },
	} {
		n := sample()
		if change(n); Hash(n) == want {
			t.Errorf("a changed %s goes unseen", name)
		}
	}
}

func TestSizeCountsSharedMemoryOnce(t *testing.T) {
	shared := make([]int32, 1000)
	if got := Size([][]int32{shared, shared, make([]int32, 500)}); got < 6000 || got > 6100 {
		t.Errorf("got %d bytes, want 6000 and three slice headers", got)
	}
}

func TestGlanceSeesOnlyWhatIsNear(t *testing.T) {
	chain := make([]node, 100)
	for i := range chain[1:] {
		chain[i].next = &chain[i+1]
	}
	before := Glance(&chain[0])
	if chain[99].flag = true; Glance(&chain[0]) != before {
		t.Error("a change far away was seen")
	}
	if chain[3].flag = true; Glance(&chain[0]) == before {
		t.Error("a change nearby went unseen")
	}
}

func TestALongListDoesNotOverflowTheStack(t *testing.T) {
	type link struct{ next *link }
	var head *link
	for range 200_000 {
		head = &link{head}
	}
	if got := Size(head); got < 200_000*4 {
		t.Errorf("got %d bytes for 200,000 links", got)
	}
}

func TestDigestsAreThoseOfTheFirstRelease(t *testing.T) {
	v := []any{sample(), int8(-3), int32(-4), uint16(5), float32(1.5), complex64(2i), nil, map[[2]int8]*node{{1, -1}: sample(), {}: nil}}
	if got, want := Hash(v), uint64(0x2b315f7c76189652); got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}
