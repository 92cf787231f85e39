package sample_test

import "testing"

func BenchmarkTwin(*testing.B) {}
