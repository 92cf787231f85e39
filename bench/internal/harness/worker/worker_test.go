package worker

import (
	"strings"
	"testing"
	"time"
)

func TestOnlyAThreadThatNeverBlockedIsRobbed(t *testing.T) {
	const ms = time.Millisecond
	for name, tt := range map[string]struct {
		after usage
		want  Timing
	}{
		"preempted":     {usage{4 * ms, 4 * ms, 7, 3}, Timing{Busy: 4 * ms, Stolen: 6 * ms}},
		"undisturbed":   {usage{11 * ms, 11 * ms, 7, 3}, Timing{Busy: 10 * ms}},
		"slept":         {usage{4 * ms, 4 * ms, 7, 4}, Timing{Busy: 4 * ms}},
		"was helped":    {usage{18 * ms, 10 * ms, 7, 3}, Timing{Busy: 10 * ms, Aside: 8 * ms}},
		"other thread":  {usage{4 * ms, 4 * ms, 8, 3}, Timing{Busy: 4 * ms}},
		"no such clock": {usage{}, Timing{Busy: 10 * ms}},
	} {
		var got Timing
		got.add(10*ms, usage{thread: 7, blocks: 3}, tt.after)
		if tt.want.Wall = 10 * ms; got != tt.want {
			t.Errorf("%s: got %+v, want %+v", name, got, tt.want)
		}
	}
}

func TestMessagesSurviveTheirLines(t *testing.T) {
	sent := Reply{Kind: Failed, Name: "a\tb", Text: "one\n\"two\"\xff", Value: 0.1, Stretch: Stretch{Ops: 3, Timing: Timing{Wall: time.Hour}}}
	line := string(Encode(&sent))
	longer := strings.TrimSuffix(line, "\n") + "a later release's field\t\n"
	for _, line := range []string{line, longer} {
		var got Reply
		if err := Decode(line, &got); err != nil || got != sent || strings.Count(line, "\n") != 1 {
			t.Errorf("%q gave %+v, %v", line, got, err)
		}
	}
	var got Order
	if err := Decode("2\t5\t\n", &got); err != nil || got != (Order{Verb: Time, LeadIn: 5}) {
		t.Errorf("an earlier release's order gave %+v, %v", got, err)
	}
}
