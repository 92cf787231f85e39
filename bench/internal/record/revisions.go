package record

import "fmt"

// The series of a table that compares two revisions, in this order.
const (
	Base = "base"
	Head = "head"
)

// Default is the baseline of a table that compares settings.
const Default = "default"

// A SidesKind says in what the sides of a run differ.
type SidesKind string

// The kinds of run with several sides, each named for what asks for it.
const (
	KindBase    SidesKind = "base"
	KindTry     SidesKind = "try"
	KindHistory SidesKind = "history"
	KindBisect  SidesKind = "bisect"
)

// SidesDiffer warns that the sides differ in more, or in less, than was asked for.
const SidesDiffer WarningKind = "sides"

// ShardOf returns the I and N of Shard. A run that is not a shard is 1 of 1.
func (s Settings) ShardOf() (index, count int) {
	if _, err := fmt.Sscanf(s.Shard, "%d/%d", &index, &count); err != nil || index < 1 || index > count {
		return 1, 1
	}
	return index, count
}
