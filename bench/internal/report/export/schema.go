package export

import (
	"encoding/json"
	"math"

	"example.com/hotpath/bench/internal/record"
	"example.com/hotpath/bench/internal/stats"
)

// The JSON names in this file are a promise to users: add to them, never rename.

type summaryFile struct {
	Format     int                 `json:"format"`
	Machine    record.Machine      `json:"machine"`
	Confidence float64             `json:"confidence"`
	Margin     float64             `json:"margin"`
	Origins    []record.Origin     `json:"origins"`
	Gate       *gate               `json:"gate,omitempty"`
	Bisect     *record.Bisect      `json:"bisect,omitempty"`
	Rows       []row               `json:"rows"`
	Tables     []table             `json:"tables"`
	Scaling    []scaling           `json:"scaling"`
	Worth      []worth             `json:"worth"`
	Pairs      []pair              `json:"pairs"`
	Steps      []step              `json:"steps,omitempty"`
	UnitSteps  []unitStep          `json:"unit_steps,omitempty"`
	Unmeasured []record.Unmeasured `json:"unmeasured"`
	Unaffected []record.Unaffected `json:"unaffected"`
	Uncovered  []record.Uncovered  `json:"uncovered"`
	Warnings   []record.Warning    `json:"warnings"`
}

type row struct {
	Comparison  string `json:"comparison"`
	Workload    string `json:"workload"`
	Procs       int    `json:"gomaxprocs,omitempty"`
	Impl        string `json:"impl"`
	SameAs      string `json:"same_as,omitempty"`
	Baseline    string `json:"baseline"`
	NsPerOp     number `json:"ns_per_op"`
	BytesPerOp  number `json:"bytes_per_op"`
	AllocsPerOp number `json:"allocs_per_op"`
	interval
	Disturbed  *interval              `json:"disturbed_speedup,omitempty"`
	Verdict    stats.Verdict          `json:"verdict"`
	Settle     string                 `json:"settle,omitempty"`
	Spread     number                 `json:"spread"`
	Method     record.Method          `json:"method"`
	Checked    bool                   `json:"checked"`
	Reference  bool                   `json:"reference,omitempty"`
	Throughput number                 `json:"bytes_per_second,omitempty"`
	Metrics    map[record.Unit]number `json:"metrics,omitempty"`
	Units      []figure               `json:"units"`
	Origin     int                    `json:"origin"`
}

type interval struct {
	Speedup number `json:"speedup"`
	Low     number `json:"low"`
	High    number `json:"high"`
}

type figure struct {
	Unit     record.Unit      `json:"unit"`
	Value    number           `json:"value"`
	Better   record.Direction `json:"better"`
	Declared bool             `json:"declared,omitempty"`
	ratio
	Verdict stats.Verdict `json:"verdict"`
}

// A ratio is a figure over the baseline's, and so the inverse of a speed-up.
type ratio struct {
	Ratio number `json:"ratio"`
	Low   number `json:"low"`
	High  number `json:"high"`
}

type table struct {
	Comparison string            `json:"comparison"`
	Package    string            `json:"package,omitempty"`
	Kernel     string            `json:"kernel,omitempty"`
	Workload   string            `json:"workload"`
	Procs      int               `json:"gomaxprocs,omitempty"`
	Headline   bool              `json:"headline"`
	Origin     int               `json:"origin"`
	Method     record.Method     `json:"method"`
	Why        string            `json:"why,omitempty"`
	Checked    bool              `json:"checked"`
	Builds     int               `json:"builds"`
	Inputs     int               `json:"inputs,omitempty"`
	Rechecked  int               `json:"rechecked,omitempty"`
	Winner     string            `json:"winner,omitempty"`
	Leaders    []string          `json:"leaders"`
	RunnerUp   string            `json:"runner_up,omitempty"`
	Lead       *interval         `json:"lead,omitempty"`
	Plain      string            `json:"plain,omitempty"`
	OverPlain  *interval         `json:"over_plain,omitempty"`
	Control    *interval         `json:"control,omitempty"`
	Declined   []record.Declined `json:"declined"`
	Warnings   []record.Warning  `json:"warnings"`
}

type scaling struct {
	Comparison string      `json:"comparison"`
	Sweep      string      `json:"sweep"`
	Procs      int         `json:"gomaxprocs,omitempty"`
	Sizes      []int       `json:"sizes"`
	Growth     []growth    `json:"growth"`
	Crossovers []crossover `json:"crossovers"`
}

type growth struct {
	Impl     string  `json:"impl"`
	Exponent *number `json:"exponent,omitempty"`
	Withheld string  `json:"withheld,omitempty"`
}

type crossover struct {
	Before string `json:"before"`
	After  string `json:"after"`
	UpTo   int    `json:"up_to"`
	From   int    `json:"from"`
}

type worth struct {
	Comparison string        `json:"comparison"`
	Impl       string        `json:"impl"`
	Workload   string        `json:"workload"`
	Kernel     interval      `json:"kernel"`
	Whole      interval      `json:"whole"`
	Verdict    stats.Verdict `json:"verdict"`
}

type pair struct {
	Comparison string `json:"comparison"`
	record.Pair
	result
	Flips []result `json:"flips"`
	Whole *result  `json:"whole,omitempty"`
}

type step struct {
	Comparison string `json:"comparison"`
	Before     string `json:"before"`
	After      string `json:"after"`
	result
}

type unitStep struct {
	Comparison string      `json:"comparison"`
	Workload   string      `json:"workload"`
	Procs      int         `json:"gomaxprocs,omitempty"`
	Before     string      `json:"before"`
	After      string      `json:"after"`
	Unit       record.Unit `json:"unit"`
	ratio
	Verdict stats.Verdict `json:"verdict"`
}

type result struct {
	Workload string `json:"workload"`
	Procs    int    `json:"gomaxprocs,omitempty"`
	interval
	Verdict stats.Verdict `json:"verdict"`
}

type gate struct {
	Decision   stats.Decision `json:"decision"`
	Strict     bool           `json:"strict"`
	Limits     record.Limits  `json:"limits"`
	Unreported []record.Unit  `json:"unreported,omitempty"`
	Rows       []gateRow      `json:"rows"`
}

type gateRow struct {
	Name       string        `json:"name"`
	Comparison string        `json:"comparison"`
	Workload   string        `json:"workload"`
	Outcome    stats.Outcome `json:"outcome"`
	Why        string        `json:"why,omitempty"`
	Cause      record.Cause  `json:"cause,omitempty"`
	*gateFigures
}

type gateFigures struct {
	record.Limit
	Better record.Direction `json:"better"`
	Base   number           `json:"base"`
	Head   number           `json:"head"`
	ratio
}

// A number is a float64 that always has a JSON form: a benchmark may report
// NaN or an infinity as a metric.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	switch f := float64(n); {
	case math.IsNaN(f):
		return []byte("0"), nil
	case math.IsInf(f, 0):
		return json.Marshal(math.Copysign(stats.Unbounded, f))
	default:
		return json.Marshal(f)
	}
}
