package check

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/hotpath/bench/internal/cli"
	"example.com/hotpath/bench/internal/replay"
	"example.com/hotpath/bench/internal/toolchain/proc"
)

// reportFailure shrinks, prints and saves the case that follows those passed.
func (c Check) reportFailure(ctx context.Context, passed int, first trial) error {
	var notes []string
	failed, heading := first, "Input"
	if passed == 0 && first.Unread {
		notes = append(notes, "The program seems not to have read standard input, so the case may not be the cause.")
	}
	switch {
	case len(notes) > 0 && first.Fault != WrongAnswer: // every simpler case would fail too
	case first.Fault != TimeOut && c.passesAlone(ctx, first):
		notes = append(notes, "The case passed on a second run, alone. Either the program's result varies, as with an uninitialised\n"+
			"variable, or its copies disturb each other, as through a file. If they do, use --jobs 1.")
	default:
		var finished bool
		failed, finished = c.shrink(ctx, first)
		if failed.Input() != first.Input() {
			heading = "Input, shrunk"
		}
		if !finished {
			notes = append(notes, "Shrinking stopped early, so a simpler case may fail too.")
		}
	}
	if broken := failed.Breaks(); len(broken) > 0 {
		notes = append(notes, "The judge would not give this case. It promises that "+strings.Join(broken, ", and ")+".")
	}

	headline := fmt.Sprintf("%s on case %d of %d: %s.", failed.Fault, passed+1, len(c.Cases), failed.Why)
	outputs := section("Expected", failed.answer) + section("Your output", failed.Stdout) + section("Your standard error", failed.Stderr)
	fmt.Fprintf(c.Stdout, "%s\n%s%s\n", headline, section(heading, failed.Input()), outputs)
	for _, note := range notes {
		fmt.Fprintln(c.Stdout, note)
	}
	if err := c.save(failed, headline+"\n"+outputs); err != nil {
		fmt.Fprintf(c.Stderr, "Not saved: %v. Choose another folder with --out.\n", err)
	}
	return cli.Failed(fmt.Errorf("the program failed case %d of %s, from %s", passed+1, c.Judge, c.Source))
}

func (c Check) passesAlone(ctx context.Context, failed trial) bool {
	again, err := c.try(ctx, failed.Case)
	return err == nil && again.Fault == ""
}

// save names the files by the case, so that they replace no other case's.
func (c Check) save(failed trial, note string) error {
	input := failed.Input()
	hash := sha256.Sum256([]byte(c.Judge.String() + input))
	name := filepath.Join(c.Out, fmt.Sprintf("%s-%x", c.Judge.Name(), hash[:4]))
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(name+".txt", []byte(input), 0o666); err != nil {
		return err
	}
	fmt.Fprintf(c.Stdout, "Case:   %s.txt (try it again with --input)\n", name)

	drawn, err := failed.Replay()
	if err != nil {
		fmt.Fprintf(c.Stdout, "Replay: none, as %v\n", err)
		return nil
	}
	page, err := replay.Page{Title: fmt.Sprintf("%s: a case that your program fails", c.Judge), Note: note, Replays: []replay.Replay{drawn}}.HTML()
	if err != nil {
		return err
	}
	if err := os.WriteFile(name+".html", page, 0o666); err != nil {
		return err
	}
	fmt.Fprintf(c.Stdout, "Replay: %s.html\n", name)
	return nil
}

func section(heading, text string) string {
	if text = excerpt(text); text == "" {
		return ""
	}
	return "\n" + heading + ":" + text + "\n"
}

// excerpt shortens and indents a program's text. It spells out the characters that
// do not show, which may be what is wrong, and which a terminal might obey.
func excerpt(text string) string {
	const longestLine = 200
	var shown strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		cut := fmt.Sprintf("%.*s", longestLine, line)
		for _, r := range cut {
			if r == '\t' || strconv.IsPrint(r) {
				shown.WriteRune(r)
			} else {
				shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
			}
		}
		if len(cut) < len(line) {
			shown.WriteString("...")
		}
		shown.WriteByte('\n')
	}
	return proc.Output{Stdout: shown.String()}.Excerpt()
}
