package astar

// Impatient makes t search from both ends at once, and with a perimeter that
// boards small enough for the oracle reach.
func (t *TwoWay) Impatient(perimeter int) *TwoWay {
	t.schedule = schedule{maxBasin: unlimited, cellsPerBasinCell: 1, perimeter: perimeter, nodesPerGoal: 4}
	return t
}
