package maze

import (
	"example.com/hotpath/impl/internal/budget"
	"example.com/hotpath/impl/maze/internal/pace"
	"example.com/hotpath/impl/variant"
)

// The crossovers, which the sweeps of the MazeSolve comparison show. Putting turns
// off pays while the runners are so few that the squares are large.
const (
	lazySide          = 16
	lazySidePerRunner = 20
)

// A threshold is the least game that wins back the cost of indexing its runners. The
// more of them there are, and the wider the board, the more are far from the exit.
type threshold struct {
	side, runners, sideTimesRunners, turns, turnsPerSide int
}

var (
	sleepingPays = threshold{runners: 48, sideTimesRunners: 1 << 12, turns: 16}
	pacingPays   = pacingThreshold()
)

// pacingThreshold grows with the side because pacing gains only once the runners have
// settled in their corridors. It gains sooner if it can step eight of them at once.
func pacingThreshold() threshold {
	if pace.HasAVX512() {
		return threshold{side: 64, sideTimesRunners: 1 << 15, turnsPerSide: 1}
	}
	return threshold{side: 64, sideTimesRunners: 100_000, turnsPerSide: 6}
}

func (t threshold) metBy(p *Problem) bool {
	side, runners := p.Board.Side, len(p.Runners)
	return side*runners >= t.sideTimesRunners && side >= t.side && runners >= t.runners &&
		p.Turns >= t.turns+t.turnsPerSide*side
}

// tuned gives each game to the solver that is fastest at its size.
type tuned struct {
	small     small
	smallName string
	large     Solver // behind the budget, which a small game is too short to pay for
}

func newTuned(options variant.Options) Solver {
	t := &tuned{small: *permuteSolver(), smallName: "permute", large: builder(newLarge).keep(options)}
	if t.small.missing != nil {
		t.small, t.smallName = *vectorSolver(), "vector"
	}
	return t
}

func (t *tuned) Solve(p *Problem) (answer Answer, err error) {
	if !t.small.takes(p) {
		return t.large.Solve(p)
	}
	answer.Steps, answer.Exit = t.small.play(&p.Board, p.Runners, p.Exit, p.Turns)
	return answer, nil
}

// Delegate names the solver that plays p.
func (t *tuned) Delegate(p *Problem) string {
	if t.small.takes(p) {
		return t.smallName
	}
	return largeNames[chooseLarge(p)]
}

// A largeChoice is one of the solvers for games that do not fit in registers.
type largeChoice int

const (
	useScanning largeChoice = iota
	useSleeping
	usePacing
	useLazy
)

var largeNames = [...]string{useScanning: "scanning", useSleeping: "sleeping", usePacing: "pacing", useLazy: "lazy"}

func chooseLarge(p *Problem) largeChoice {
	switch {
	case p.Board.Side >= lazySide+lazySidePerRunner*len(p.Runners):
		return useLazy
	case pacingPays.metBy(p):
		return usePacing
	case sleepingPays.metBy(p):
		return useSleeping
	default:
		return useScanning
	}
}

// large is those solvers, on one account.
type large [len(largeNames)]Solver

func newLarge(options variant.Options, account *budget.Account) Solver {
	return &large{
		useScanning: playing(scanningParts().compose)(options, account),
		useSleeping: playing(newSleeping)(options, account),
		usePacing:   playing(newPacing)(options, account),
		useLazy:     playing(newLazy)(options, account),
	}
}

func (l *large) Solve(p *Problem) (Answer, error) { return l[chooseLarge(p)].Solve(p) }
