//go:build !amd64 || purego

package lanes

// Available says whether this CPU and build can run the search.
var Available = false

// Fewest declines: the search is its instructions, and has no portable form.
func (*Search) Fewest([]byte, int) (tilts int, ok bool) { return 0, false }
