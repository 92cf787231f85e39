package known

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	kernel      = flag.String(FlagKernel, Kernels[0], "the everyday code to measure")
	unlikeSteps = flag.Int(FlagSteps, 1000, "the steps that cost as much as an operation of the kernel")
)

func BenchmarkTwins(b *testing.B)        { compare(b, everyday[first](100), everyday[second](100)) }
func BenchmarkTwoMore(b *testing.B)      { compare(b, everyday[first](100), everyday[second](102)) }
func BenchmarkFiveMore(b *testing.B)     { compare(b, everyday[first](100), everyday[second](105)) }
func BenchmarkUnlikeFaster(b *testing.B) { compare(b, everyday[first](100), calls(*unlikeSteps/4)) }

func BenchmarkUnlike(b *testing.B) {
	if Way(*way) == Isolated { // in parts, since two readings of the canary say little of 30 ms between them
		compare(b, everyday[first](1), calls(*unlikeSteps/100))
		return
	}
	compare(b, everyday[first](100), calls(*unlikeSteps))
}

// The compiler makes a copy of generic code for each of these, so that twins lie
// in different places.
type (
	first  int64
	second uint64
)

type copyOfCode interface{ first | second }

// everyday returns a variant whose operation runs the kernel so many times.
func everyday[C copyOfCode](times int) variant {
	return func() func() {
		run := map[string]func() func(){
			"strings": words[C], "map": counts[C], "json": decoding[C], "tree": tree[C],
			"buffer": buffer[C], "large-heap": largeHeap[C], "slow": slow[C],
		}[*kernel]()
		return func() {
			for range times {
				run()
			}
		}
	}
}

// kept makes results escape to the heap.
var kept any

const sentence = "a benchmark that allocates pays for its garbage later, and often in another's time"

func words[C copyOfCode]() func() {
	return func() {
		var lengths C
		fields := strings.Fields(sentence)
		for i, field := range fields {
			fields[i], lengths = strings.ToUpper(field), lengths+C(len(field))
		}
		kept = strings.Join(fields, strconv.Itoa(int(lengths)))
	}
}

func counts[C copyOfCode]() func() {
	return func() {
		seen := map[C]int{}
		for i := range 48 {
			seen[C(i*i%37)]++
		}
		kept = seen
	}
}

func decoding[C copyOfCode]() func() {
	document := []byte(`{"id": 7, "name": "marble", "tags": ["red", "blue"], "moves": {"left": 3, "up": 1}}`)
	return func() {
		var decoded struct {
			ID    C
			Name  string
			Tags  []string
			Moves map[string]C
		}
		kept = json.Unmarshal(document, &decoded)
	}
}

type node[C copyOfCode] struct {
	key         C
	left, right *node[C]
}

func (n *node[C]) with(key C) *node[C] {
	switch {
	case n == nil:
		return &node[C]{key: key}
	case key < n.key:
		n.left = n.left.with(key)
	default:
		n.right = n.right.with(key)
	}
	return n
}

func treeOf[C copyOfCode](size int) (root *node[C]) {
	for i := range size {
		root = root.with(C(i * 37 % size))
	}
	return root
}

func tree[C copyOfCode]() func() { return func() { kept = treeOf[C](64) } }

func buffer[C copyOfCode]() func() {
	return func() {
		page := bytes.NewBuffer(make([]byte, 0, 4<<10))
		for range 16 {
			page.WriteString(sentence)
		}
		kept = page
	}
}

// largeHeap keeps 24 MB of small nodes alive, and replaces some in each call.
func largeHeap[C copyOfCode]() func() {
	forest, random := make([]*node[C], 1<<16), rand.New(rand.NewPCG(1, 2))
	for i := range forest {
		forest[i] = treeOf[C](16)
	}
	return func() { forest[random.IntN(len(forest))] = treeOf[C](16) }
}

// slow takes about 0.3 ms, and so its operation 30.
func slow[C copyOfCode]() func() {
	return func() {
		var lines []string
		for i := range 1200 {
			lines = append(lines, fmt.Sprint("line ", C(i*7919%1200)))
		}
		slices.Sort(lines)
		kept = lines
	}
}
