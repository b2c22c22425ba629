// Package rating estimates players' skill from the ranks of their games.
//
// It is the Plackett-Luce update of Weng and Lin, "A Bayesian Approximation Method for Online Ranking" (JMLR 12,
// 2011, algorithms 1 and 4), with one addition from OpenSkill: uncertainty grows a little before each game.
// A tie counts as the average of all the orders that it could be broken in. The paper's own rule for ties can rate
// a shared second place below fourth.
//
// [Ceiling] keeps wins over new accounts from leading to the top. To see what it costs honest players and what it denies
// a cheat, on simulated sites, run:
//
//	go test -v -run Honest ./internal/rating
package rating

import (
	"math"
	"slices"
)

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
	orders := tieBreaks(ranks, nil)
	average := make([][]Rating, len(sides))
	for i, side := range sides {
		average[i] = make([]Rating, len(side))
	}
	for _, order := range orders {
		for i, side := range updateInOrder(sides, order) {
			for j, r := range side {
				average[i][j].Mu += r.Mu / float64(len(orders))
				average[i][j].Sigma += r.Sigma / float64(len(orders))
			}
		}
	}
	return average
}

// tieBreaks returns every order of the sides, best first, that begins with placed and agrees with the ranks.
// Six sides have at most 720.
func tieBreaks(ranks, placed []int) (orders [][]int) {
	if len(placed) == len(ranks) {
		return [][]int{placed}
	}
	rank := slices.Sorted(slices.Values(ranks))[len(placed)]
	for side := range ranks {
		if ranks[side] == rank && !slices.Contains(placed, side) {
			orders = append(orders, tieBreaks(ranks, append(slices.Clip(placed), side))...)
		}
	}
	return orders
}

func updateInOrder(sides [][]Rating, order []int) [][]Rating {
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
		surprise, information := evidence(i, mean, order, c)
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

// evidence reads an order as a series of contests: each side wins one against all who come after it.
// Over the contests that side i was in, it sums the wins beyond those expected, and their variance.
func evidence(i int, mean []float64, order []int, c float64) (surprise, information float64) {
	surprise = 1
	for place := range slices.Index(order, i) + 1 {
		var field float64 // the contestants' strength, in units of side i's
		for _, side := range order[place:] {
			field += math.Exp((mean[side] - mean[i]) / c)
		}
		chance := 1 / field
		surprise -= chance
		information += chance * (1 - chance)
	}
	return surprise, information
}
