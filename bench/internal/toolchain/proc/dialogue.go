package proc

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

// A Dialogue is a process with a pipe each way, apart from its standard streams,
// which stay its own.
type Dialogue struct {
	*Process
	To io.Writer
	// Lines are those that the process writes. After its last the channel is closed.
	Lines <-chan string
}

// Converse starts the command. It finds the numbers of its pipes, the one to read
// and the one to write, in the named environment variable.
func (c Command) Converse(ctx context.Context, variable string) (*Dialogue, error) {
	theirIn, to, inErr := os.Pipe()
	from, theirOut, outErr := os.Pipe()
	defer theirIn.Close()
	defer theirOut.Close()
	var p *Process
	err := errors.Join(inErr, outErr)
	if err == nil {
		p, err = c.Start(ctx, func(cmd *exec.Cmd) { cmd.Env = append(cmd.Env, variable+"="+handOver(cmd, theirIn, theirOut)) })
	}
	if err != nil {
		to.Close()
		from.Close()
		return nil, err
	}
	// Room for all that a process says unasked, so that its end is never held up.
	lines := make(chan string, 64)
	go func() {
		defer close(lines)
		defer from.Close()
		for reader := bufio.NewReader(from); ; {
			line, err := reader.ReadString('\n')
			if err != nil {
				return
			}
			lines <- line
		}
	}()
	go func() {
		<-p.ended
		to.Close()
		_ = from.SetReadDeadline(time.Now().Add(time.Second)) // a grandchild may hold it open
	}()
	return &Dialogue{Process: p, To: to, Lines: lines}, nil
}
