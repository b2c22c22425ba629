package game

// revise notes a change that is no event: a renewal, a new join code, or hiding.
func (g *Game) revise() {
	if g.SavedVersion() > 0 {
		g.Revision = g.SavedRevision + 1
	}
}

// Changed reports whether the game has anything to store.
func (g *Game) Changed() bool { return len(g.Unsaved) > 0 || g.Revision != g.SavedRevision }
