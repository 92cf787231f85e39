package explain

import (
	"fmt"
	"testing"

	"example.com/hotpath/bench/internal/profile"
	"example.com/hotpath/bench/internal/record"
)

// catalog saves a run in which Sum has rivals on size=8 and none on size=2,
// size=99 was not profiled, Parse has two sides, and Plain is a lone benchmark.
func (m *machine) catalog() *Catalog {
	folders := record.At(m.TempDir(), record.Latest)
	run := record.Run{Format: record.Format, Origins: []record.Origin{{}}}
	add := func(name string, profiled ...[2]string) {
		c := record.Comparison{Name: name, Package: "example.org/demo"}
		var captures []profile.Capture
		for _, p := range profiled {
			capture := m.slowAndFast()[1]
			capture.Workload, capture.Impl = p[0], p[1]
			captures = append(captures, capture)
		}
		var err error
		c.Profiles, err = profile.Save(folders.Profiles, name, captures)
		check(m.T, err)
		builds := []record.Sample{{Slices: record.Slices{Ops: []int64{1}, NS: []int64{1}}}}
		c.Tables = []record.Table{{Workload: "size=99", Series: []record.Series{{Impl: profiled[0][1], Builds: builds}}}}
		run.Comparisons = append(run.Comparisons, c)
	}
	add("Sum", [2]string{"size=8", "slow"}, [2]string{"size=8", "fast"}, [2]string{"size=2", "slow"})
	add("Parse", [2]string{"", "base"}, [2]string{"", "head"})
	add("Plain", [2]string{"", "Plain"})
	folders.Results = m.TempDir()
	check(m.T, run.Save(folders.Results))
	catalog, err := Open(folders, 0)
	check(m.T, err)
	return catalog
}

func TestNamesLeadToProfiles(t *testing.T) {
	catalog := newMachine(t).catalog()
	list, err := catalog.List()
	check(t, err)
	equal(t, list, "Sum/size=8  slow fast\nSum/size=2  slow\nParse       base head\nPlain       Plain\n")

	for _, test := range []struct {
		names []string
		want  string
	}{
		{[]string{"Sum", "slow"}, "Sum/size=8 slow"},
		{[]string{"BenchmarkSum/size=2", "slow"}, "Sum/size=2 slow"},
		{[]string{"Sum/impl=fast/size=8"}, "Sum/size=8 fast"},
		{[]string{"fast"}, "Sum/size=8 fast"},
		{[]string{"size=2"}, "Sum/size=2 slow"},
		{[]string{"Plain"}, "Plain Plain"},
		{[]string{"Plain", "Plain"}, "Plain Plain"},
		{[]string{"Parse"}, "Parse head"},
		{[]string{"Parse", "base"}, "Parse base"},
	} {
		c, v, err := catalog.Find(test.names...)
		check(t, err)
		equal(t, c.title()+" "+v.Impl, test.want)
	}
	for want, names := range map[string][]string{
		"hotpath profile Sum/size=8 slow\n  hotpath profile Sum/size=8 fast": {"Sum"},
		`no comparison "Prase"; choose from: Parse`:                          {"Prase"},
		`no comparison "fsat"; choose from: fast`:                            {"fsat"},
		`no profile of "FAST"; choose from: fast`:                            {"Sum", "FAST"},
		`no profile of "other"; choose from: slow, fast`:                     {"Sum", "other"},
		"hotpath bench example.org/demo --run '^Sum$/^size=99$'":             {"Sum/size=99"},
	} {
		_, _, err := catalog.Find(names...)
		contains(t, fmt.Sprint(err), want)
	}
}

func TestCommandsKeepNamesAsText(t *testing.T) {
	equal(t, commandLine("hotpath", "Sum/size=8", "it's $HOME", "", "=x"), `hotpath Sum/size=8 'it'\''s $HOME' '' '=x'`)
}

func TestAListingInPicosecondsNamesItsUnit(t *testing.T) {
	m := newMachine(t)
	c := m.load(m.slowAndFast()...)
	equal(t, c.Commands(c.Variant("slow"), "latest")[0].Line, "hotpath profile Sum/size=8 slow -- -list 'demo.slow$'")
	equal(t, c.Commands(c.Variant("fast"), "latest")[0].Line, "hotpath profile Sum/size=8 fast -- -list 'demo.add$' -unit=ps")
}

func TestEachGOMAXPROCSHasItsOwnProfile(t *testing.T) {
	m := newMachine(t)
	captures := m.slowAndFast()
	captures[0].Procs, captures[1].Procs, captures[1].Impl = 2, 1, "slow"
	dir, saved := m.save(captures...)
	series := saved.Tables[0].Series[:1]
	saved.Tables = nil
	for _, procs := range []int{1, 2, 4} {
		saved.Tables = append(saved.Tables, record.Table{Workload: "size=8", Procs: procs, Series: series})
	}
	folders := record.Folders{Results: t.TempDir(), Profiles: dir}
	check(t, (&record.Run{Format: record.Format, Origins: []record.Origin{{}}, Comparisons: []record.Comparison{*saved}}).Save(folders.Results))
	find := func(procs int) string {
		catalog, err := Open(folders, procs)
		if err != nil {
			return err.Error()
		}
		c, v, err := catalog.Find("Sum")
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint(c.title(), ": table ", c.Table.Procs, ", ", v.Total.NS, " ns; ", c.Commands(v, record.Latest)[0].Line)
	}
	contains(t, find(0), "Sum/size=8 at --cpu 2: table 2, 300 ns; hotpath profile Sum/size=8 --cpu 2 --")
	contains(t, find(1), "Sum/size=8 at --cpu 1: table 1, 100 ns")
	contains(t, find(4), "Sum/size=8 at --cpu 4 has no profiles", "$' --cpu 4")
	contains(t, find(8), "has nothing that ran at --cpu 8")
}
