package view

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/hotpath/bench/internal/stats"
)

// rerun is the one piece of advice on all that more time would settle: this run's
// command, with a budget that should do.
func (r *Report) rerun() Panel {
	open, origins := r.summary.Unsettled(), r.summary.Run.Origins
	if open.Tables == 0 || r.summary.Run.Bisect != nil || len(origins) == 0 || origins[0].Seconds == 0 {
		return Panel{}
	}
	const mostSelected = 12 // names in a pattern that is still readable
	line, budget := newCommandLine(origins[0].Settings.Flags), open.Whole
	if len(origins) > 1 {
		line.drop("shard")
	}
	if len(open.Comparisons) <= mostSelected && open.Budget < open.Whole && selectable(open.Comparisons) &&
		line.value("run")+line.value("variants")+line.value("input") == "" {
		line.drop("shard")
		line.set("run", "^("+strings.Join(open.Comparisons, "|")+")$")
		budget = open.Budget
	} else {
		budget = max(budget, 2*time.Duration(origins[0].Seconds)*time.Second)
	}
	line.drop("builds", "force")
	line.set("budget", roundUp(budget))

	results := Plural(open.Tables, "result") + " with too little evidence"
	if !r.Sided() && !r.onlyTables() && len(r.tables()) > len(r.Sections) {
		results += ", counting inputs that this summary leaves out"
	}
	p := Panel{Title: "Not settled", Gist: "More time should settle " + results + ":"}
	if g := r.summary.Gate; g != nil && g.Decision == stats.Failed {
		p.Gist = "The gate fails either way. " + p.Gist
	}
	switch base, name := line.value("base-run"), line.value("name"); {
	case base == origins[0].Name:
		// The command would now compare the code with itself.
		p.Gist += fmt.Sprintf(" give --budget=%s next time. This run has replaced its base, %s; a base saved with --name stays.", roundUp(budget), base)
		return p
	case name != "":
		line.set("name", name+"-longer")
	}
	if line.value("base-run") == "" {
		line.drop("out") // only its last element is known
	}
	if p.Command = line.String(); strings.Contains(p.Command, "MASKED") {
		p.Notes = []string{"Put back the secrets for which MASKED stands."}
	}
	return p
}

var functionName = regexp.MustCompile(`^[\pL\pN_]+$`)

// selectable reports whether --run knows the comparisons by these names. A merge,
// or a function that holds several comparisons, gives them others.
func selectable(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !functionName.MatchString(name) })
}

func roundUp(budget time.Duration) string {
	if budget <= 90*time.Second {
		return fmt.Sprintf("%ds", (budget+30*time.Second-1)/(30*time.Second)*30)
	}
	return fmt.Sprintf("%dm", (budget+time.Minute-1)/time.Minute)
}

// A commandLine is the arguments of hotpath bench, as a run records them.
type commandLine struct {
	own, forTests []string // the latter begin with "--"
}

func newCommandLine(flags []string) *commandLine {
	dashes := slices.Index(flags, "--")
	if dashes < 0 {
		dashes = len(flags)
	}
	return &commandLine{slices.Clone(flags[:dashes]), flags[dashes:]}
}

func (c *commandLine) value(name string) string {
	for _, flag := range c.own {
		if value, ok := strings.CutPrefix(flag, "--"+name+"="); ok {
			return value
		}
	}
	return ""
}

func (c *commandLine) drop(names ...string) {
	c.own = slices.DeleteFunc(c.own, func(flag string) bool {
		name, _, _ := strings.Cut(flag, "=")
		return strings.HasPrefix(name, "--") && slices.Contains(names, name[2:])
	})
}

func (c *commandLine) set(name, value string) {
	c.drop(name)
	c.own = append(c.own, "--"+name+"="+value)
}

var plainWord = regexp.MustCompile(`^[\w%+,./:=@-]+$`)

// String writes the command for a POSIX shell.
func (c *commandLine) String() string {
	line := "hotpath bench"
	for _, word := range slices.Concat(c.own, c.forTests) {
		if !plainWord.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		line += " " + word
	}
	return line
}
