// Package older stands for an earlier revision of package sample.
package older

import "testing"

var sink uint64

func plain(b *testing.B) {
	for b.Loop() {
		sink = sink*31 + 1
	}
}

func BenchmarkChanged(b *testing.B) {
	b.Run("removed", plain)
	b.Run("kept", plain)
}

func BenchmarkMended(b *testing.B) { b.Fatal("broken") }

func BenchmarkPartlyMended(b *testing.B) {
	b.Run("panics", func(*testing.B) { panic("broken") })
	b.Run("sound", plain)
	b.Run("late", func(b *testing.B) {
		if b.N > 1 {
			b.Fatal("broken")
		}
	})
}
