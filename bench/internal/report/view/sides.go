package view

import (
	"maps"
	"slices"
	"strings"

	"example.com/hotpath/bench/internal/record"
)

// kindOf says in what the sides of a run differ, if all its origins agree.
func kindOf(origins []record.Origin) record.SidesKind {
	var kinds []record.SidesKind
	for _, o := range origins {
		kind := o.Settings.Kind
		if kind == "" && o.Settings.BaseCommit != "" {
			kind = record.KindBase // the first release saved no kind
		}
		kinds = append(kinds, kind)
	}
	if kinds = slices.Compact(kinds); len(kinds) != 1 {
		return ""
	}
	return kinds[0]
}

// sides returns those of all the origins, each name once.
func (r *Report) sides() []record.Side {
	var all []record.Side
	for _, o := range r.summary.Run.Origins {
		for _, side := range o.Settings.Sides {
			if !slices.ContainsFunc(all, func(s record.Side) bool { return s.Name == side.Name }) {
				all = append(all, side)
			}
		}
	}
	return all
}

// side returns the side of that name, or an empty one.
func (r *Report) side(name string) record.Side {
	for _, side := range r.sides() {
		if side.Name == name {
			return side
		}
	}
	return record.Side{}
}

// inForce words the settings that shape the code and its runtime: a line for
// those that all sides share, then a line for each side that has others than its name gives.
func inForce(s record.Settings) []string {
	sides := s.Sides
	if len(sides) == 0 {
		if len(s.LayoutSeeds) == 0 {
			return []string{"The settings of the build and the runtime are not known."}
		}
		// The first release saved only the variables that were set.
		env := map[string]string{"GOGC": "100", "GOMEMLIMIT": "off"}
		maps.Copy(env, s.Env)
		sides = []record.Side{{Env: env}}
	}
	each := make([][]string, len(sides))
	for i, side := range sides {
		each[i] = settingsOf(side)
		if slices.ContainsFunc(sides, func(other record.Side) bool { return other.Go != side.Go }) {
			each[i] = append(each[i], side.Go)
		}
	}
	shared := func(setting string) bool {
		return !slices.ContainsFunc(each, func(settings []string) bool { return !slices.Contains(settings, setting) })
	}
	var common []string
	var own tally
	for i, settings := range each {
		if i == 0 {
			common = slices.DeleteFunc(slices.Clone(settings), func(setting string) bool { return !shared(setting) })
		}
		known := func(setting string) bool {
			return shared(setting) || slices.Contains(strings.Fields(sides[i].Name), setting)
		}
		if rest := slices.DeleteFunc(slices.Clone(settings), known); len(rest) > 0 {
			own.add(strings.Join(rest, ", "), sides[i].Name)
		}
	}
	var lines []string
	if len(common) > 0 {
		lines = append(lines, "Settings: "+strings.Join(common, ", ")+".")
	}
	for _, o := range own {
		lines = append(lines, "For "+enumerate(o.items, mostNamed)+": "+o.key+".")
	}
	return lines
}

func settingsOf(side record.Side) []string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(side.Env)) {
		all = append(all, name+"="+side.Env[name])
	}
	if len(side.Flags) == 0 && side.Env["GOFLAGS"] == "" {
		return append(all, "no build flags")
	}
	return append(all, side.Flags...)
}
