package record

import "fmt"

// The series of a table that compares two revisions, in this order.
const (
	Base = "base"
	Head = "head"
)

// ShardOf returns the I and N of Shard. A run that is not a shard is 1 of 1.
func (s Settings) ShardOf() (index, count int) {
	if _, err := fmt.Sscanf(s.Shard, "%d/%d", &index, &count); err != nil || index < 1 || index > count {
		return 1, 1
	}
	return index, count
}
