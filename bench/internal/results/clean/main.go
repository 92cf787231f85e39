// Clean deletes the latest run under the current folder, for `make clean`. Files
// that hotpath did not write stay.
package main

import (
	"log"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/results"
)

func main() {
	log.SetFlags(0)
	if err := results.Remove(".", record.Latest); err != nil {
		log.Fatal(err)
	}
}
