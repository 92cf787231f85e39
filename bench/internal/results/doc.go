// Package results keeps runs on disk, and is the only writer under results/ and
// profiles/. Every write goes through a [Draft], whether the run is new, written
// again, merged from several, or read from text.
//
// There is one rule of ownership: a file is hotpath's if the manifest in its
// folder lists it, with the checksum that it still has. No other file is ever
// replaced or deleted.
package results
