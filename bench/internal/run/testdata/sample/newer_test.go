//go:build !older

package sample

import "testing"

func BenchmarkChanged(b *testing.B) {
	b.Run("kept", plain)
	b.Run("added", plain)
}

func BenchmarkPartlyMended(b *testing.B) {
	for _, name := range []string{"panics", "sound", "late"} {
		b.Run(name, plain)
	}
}
