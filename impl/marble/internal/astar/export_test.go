package astar

// Impatient makes t search from both ends without trying A* first, which would
// finish any board that is small enough for the oracle.
func (t *TwoWay) Impatient() *TwoWay {
	t.patience = 0
	return t
}
