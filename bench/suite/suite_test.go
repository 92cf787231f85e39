package suite

import "testing"

// run is the body of every benchmark function here: it runs the comparison that
// has the function's name.
func run(b *testing.B) {
	b.Helper()
	for _, c := range comparisons() {
		if b.Name() == "Benchmark"+c.Name {
			c.run(b)
			return
		}
	}
	b.Fatal("no comparison of this name is listed")
}
