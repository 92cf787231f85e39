package record

import (
	"encoding/json"
	"maps"
	"slices"
)

// migrate brings a run that was decoded from text in an older format up to Format.
func (r *Run) migrate(text []byte) error {
	if r.Format != 1 {
		return nil
	}
	var old struct {
		Comparisons []struct {
			Tables []struct {
				Series  []format1Series
				Control format1Series
			}
		}
	}
	if err := json.Unmarshal(text, &old); err != nil {
		return err
	}
	for i, c := range old.Comparisons {
		for j, t := range c.Tables {
			table, figures := &r.Comparisons[i].Tables[j], slices.Concat(t.Series, []format1Series{t.Control})
			for k, series := range table.AllSeries() {
				figures[k].moveTo(series, table.Method)
			}
		}
	}
	r.Format = Format
	return nil
}

// A format1Series has the figures that format 1 kept once for a whole series.
type format1Series struct {
	Bytes   float64          `json:"bytes_per_op"`
	Allocs  float64          `json:"allocs_per_op"`
	Metrics map[Unit]float64 `json:"metrics"`
}

// moveTo gives the figures to the first build alone. A copy in every build would
// pass for evidence that they never vary.
func (old format1Series) moveTo(s *Series, method Method) {
	if len(s.Builds) == 0 {
		return // validate rejects it
	}
	values := map[Unit]float64{}
	maps.Copy(values, old.Metrics)
	// Text taken without -benchmem was saved as zeros, which therefore prove nothing.
	if method != Unpaired || old.Bytes > 0 || old.Allocs > 0 {
		values[Bytes], values[Allocs] = old.Bytes, old.Allocs
	}
	s.Builds[0].Values = values
}
