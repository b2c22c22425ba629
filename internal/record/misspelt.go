package record

import (
	"regexp"
	"strings"
)

// standardRules matches the folded ways to say that no option is set.
var standardRules = regexp.MustCompile(`^(?:standard|normal|classic|default|traditional|regular|none)?` +
	`(?:chinesecheckers|sternhalma)?(?:rules)?$`)

// misspelt returns the rule tag that an unknown tag may stand for, or "" if it is safe to ignore.
func misspelt(t tag) string {
	name := key(t.name)
	switch name {
	case "fen":
		return tagStart
	case "movelimit", "maxturns", "maxmoves":
		return tagTurnLimit
	case "rules", "variant", "options":
		if standardRules.MatchString(key(t.value)) {
			return ""
		}
		return "a tag for each option, such as ExtendedJumps"
	}
	for _, proper := range ruleTags {
		rule := key(proper)
		const shortestPart, longName = 4, 8
		slips := 1
		if len(rule) >= longName {
			slips = 2
		}
		if withinEdits(name, rule, slips) ||
			len(name) >= shortestPart && strings.Contains(rule, name) ||
			len(rule) >= longName && strings.Contains(name, rule) {
			return proper
		}
	}
	if strings.HasSuffix(name, "position") && strings.HasPrefix(name, "start") {
		return tagStart
	}
	return ""
}

// withinEdits reports whether at most n letters added, dropped, changed or swapped turn a into b.
func withinEdits(a, b string, n int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || n == 0 {
		return len(a)+len(b) <= n
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinEdits(a[1:], b, n-1) || withinEdits(a, b[1:], n-1) || withinEdits(a[1:], b[1:], n-1) ||
		swapped && withinEdits(a[2:], b[2:], n-1)
}
