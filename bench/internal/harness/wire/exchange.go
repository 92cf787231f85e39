package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// An Exchange is the library's end of one request.
type Exchange struct {
	Request Request

	events *os.File
	// A process that times variants answers by its pipes alone: the encoder's
	// tables would stay on the heap, and add to the cost of their garbage.
	timing bool
	err    error // the first failure to write
}

// Accept reads the request in a file and opens the way to answer it.
func Accept(requestFile string) (*Exchange, error) {
	text, err := os.ReadFile(requestFile)
	if err != nil {
		return nil, err
	}
	x := new(Exchange)
	// A request of another version may not fit, but these two fields never change.
	decodeErr := json.Unmarshal(text, &x.Request)
	if x.events, err = os.OpenFile(x.Request.Events, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err != nil {
		return nil, errors.Join(decodeErr, err)
	}
	if x.Request.Version != Version {
		decodeErr = mismatch(x.Request.Version, Version)
	}
	if decodeErr != nil {
		return nil, x.Close(decodeErr)
	}
	x.timing = slices.ContainsFunc(x.Request.Tasks, func(t Task) bool { return t.Serve != nil })
	return x, nil
}

// Send writes an event at once, so that it outlasts a crash. Close reports a failure to write.
func (x *Exchange) Send(e Event) {
	if x.err == nil && (!x.timing || e.Failure != nil) {
		e.Version = Version
		x.err = json.NewEncoder(x.events).Encode(e)
	}
}

// Close ends the answer, with a Failure if outcome is not nil, and returns
// whatever went wrong.
func (x *Exchange) Close(outcome error) error {
	if outcome != nil {
		failure, ok := errors.AsType[*FailureError](outcome)
		if !ok {
			failure = &FailureError{Message: outcome.Error()}
		}
		x.Send(Event{Failure: failure})
	}
	return errors.Join(outcome, x.err, x.events.Close())
}

// ReadEvents returns the whole events in a file. There are none if the benchmark
// never reached the library.
func ReadEvents(eventsFile string) ([]Event, error) {
	text, err := os.ReadFile(eventsFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var events []Event
	for line := range bytes.Lines(text) {
		if !bytes.HasSuffix(line, []byte("\n")) {
			break // cut off by a crash, which the exit status tells of
		}
		var e Event
		err := json.Unmarshal(line, &e)
		if e.Version != Version && e.Version != 0 {
			return nil, mismatch(Version, e.Version)
		}
		if err != nil {
			return nil, fmt.Errorf("reading the benchmark's answer: %w", err)
		}
		events = append(events, e)
	}
	return events, nil
}

func mismatch(command, library int) error {
	older := "the hotpath command"
	if library < command {
		older = "example.com/hotpath in this module"
	}
	return fmt.Errorf("the hotpath command speaks version %d and the bench library version %d: upgrade %s", command, library, older)
}
