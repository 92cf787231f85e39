//go:build older

package sample

import "testing"

func BenchmarkChanged(b *testing.B) {
	b.Run("removed", plain)
	b.Run("kept", plain)
}

func BenchmarkPartlyMended(b *testing.B) {
	b.Run("panics", func(*testing.B) { panic("not mended yet") })
	b.Run("sound", plain)
	b.Run("late", func(b *testing.B) {
		if b.N > 1 {
			b.Fatal("worn out")
		}
	})
}
