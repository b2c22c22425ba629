package record

import "slices"

// number is a move number.
type number struct {
	value  int
	marked bool // by a full stop or the like; without one, it could be a hole index that lost its dash
}

// numbering follows a record's move numbers, which may count rounds or plies.
type numbering struct {
	seen                bool
	last                int
	entries             int  // that the draft had at the last number
	notRounds, notPlies bool // what the numbers so far cannot be counting
}

// check refuses a number that shows lines to be lost or out of order, or a second game to have begun.
func (ns *numbering) check(next number, line int, d *draft) error {
	n, was := next.value, *ns
	since := d.entries[was.entries:]
	*ns = numbering{seen: true, last: n, entries: len(d.entries)}
	if was.seen {
		ns.notRounds = was.notRounds || n != was.last+1 && (n != was.last || !next.marked)
		ns.notPlies = was.notPlies || n != was.last+plies(since)
	}
	opens := !was.seen && !slices.ContainsFunc(since, entry.isMove)
	switch {
	case was.seen && len(since) > 0 && (!ns.notRounds || !ns.notPlies), opens && n == 1:
		return nil
	case !next.marked:
		return refuse(line, "%d is neither the next move number nor a move; "+
			"join a move's holes with dashes, as in 6-14, and %s", n, oneGame)
	case opens && n > 1 && !d.hasTag(tagStart):
		return refuse(line, "the first move has the number %d; add the moves before it, or a %s tag", n, tagStart)
	case !was.seen:
		return nil
	case len(since) == 0:
		return refuse(line, "there is no move between the move numbers %d and %d", was.last, n)
	default:
		return refuse(line, "move number %d follows %d; look for missing lines, and %s", n, was.last, oneGame)
	}
}
