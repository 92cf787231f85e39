package proc

// Suspend stops all of the process's threads until Resume. Either call does nothing
// if the process is already in that state, or has ended.
func (p *Process) Suspend() { p.setSuspended(true) }

// Resume lets a suspended process go on.
func (p *Process) Resume() { p.setSuspended(false) }

func (p *Process) setSuspended(suspended bool) {
	if p.suspended != suspended {
		p.suspended = suspended
		suspend(p.process, suspended)
	}
}
