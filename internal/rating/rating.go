// Package rating estimates players' skill from the ranks of their games.
//
// It is the Plackett-Luce update of Weng and Lin, "A Bayesian Approximation Method for Online Ranking" (JMLR 12,
// 2011, algorithms 1 and 4), with one addition from OpenSkill: uncertainty grows a little before each game.
package rating

import "math"

const (
	initialMu    = 25.0
	initialSigma = initialMu / 3
	beta         = initialSigma / 2 // how much a side's play varies from one game to the next
	tau          = initialMu / 300  // how far skill may drift between games, so that no rating freezes
	kappa        = 0.0001           // the least share of a variance that a game leaves
)

// Rating is a belief about a player's skill: a normal distribution with mean Mu and standard deviation Sigma.
type Rating struct{ Mu, Sigma float64 }

// Initial returns the rating of a player with no games. Its ordinal is 0.
func Initial() Rating { return Rating{Mu: initialMu, Sigma: initialSigma} }

// Ordinal returns a skill that the player almost surely exceeds, by which players can be sorted.
func (r Rating) Ordinal() float64 { return r.Mu - 3*r.Sigma }

func (r Rating) driftedVariance() float64 { return r.Sigma*r.Sigma + tau*tau }

// Update returns the ratings after a game, in the shape of sides, which it leaves unchanged. There must be one rank
// for each side. A lower rank is better, and equal ranks are a tie; only their order counts.
func Update(sides [][]Rating, ranks []int) [][]Rating {
	mean := make([]float64, len(sides))
	variance := make([]float64, len(sides))
	var total float64
	for i, side := range sides {
		for _, r := range side {
			mean[i] += r.Mu
			variance[i] += r.driftedVariance()
		}
		total += variance[i] + beta*beta
	}
	c := math.Sqrt(total)

	updated := make([][]Rating, len(sides))
	for i, side := range sides {
		surprise, information := evidence(i, mean, ranks, c)
		gamma := math.Sqrt(variance[i]) / c
		for _, r := range side {
			// The paper scales by the side's variance, then shares out by the player's part of it: the two cancel.
			v := r.driftedVariance()
			updated[i] = append(updated[i], Rating{
				Mu:    r.Mu + v/c*surprise,
				Sigma: math.Sqrt(v * max(1-gamma*v/total*information, kappa)),
			})
		}
	}
	return updated
}

// evidence reads a ranking as a series of contests: each side q wins one against all who did no better, and sides
// that tie share one. Over the contests that side i was in, it sums the wins beyond those expected, and their variance.
func evidence(i int, mean []float64, ranks []int, c float64) (surprise, information float64) {
	for q, place := range ranks {
		if place > ranks[i] {
			continue
		}
		var field, tied float64 // field is the contestants' strength, in units of side i's
		for s, rank := range ranks {
			if rank >= place {
				field += math.Exp((mean[s] - mean[i]) / c)
			}
			if rank == place {
				tied++
			}
		}
		chance := 1 / field
		if q == i {
			surprise += 1 / tied
		}
		surprise -= chance / tied
		information += chance * (1 - chance) / tied
	}
	return surprise, information
}
