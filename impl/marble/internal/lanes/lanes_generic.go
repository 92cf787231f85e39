//go:build !amd64 || purego

package lanes

// What this CPU and build can run.
var (
	Available = false
	HasAVX512 = false
)

// Fewest declines: the search is its instructions, and has no portable form.
func (*Search) Fewest([]byte, int) (tilts int, ok bool) { return 0, false }
