package main

import (
	"context"
	"strconv"
)

type rebuildRatingsCommand struct{}

func (*rebuildRatingsCommand) Run(ctx context.Context, a *adminCommand) error {
	return a.with(ctx, func(routes adminAPI) error {
		r, err := routes.AdminRebuildRatingsWithResponse(ctx)
		if err != nil {
			return err
		}
		return a.print(r.Body, table{{"Games rated", strconv.Itoa(r.JSON200.Games)}, {"Left out", strconv.Itoa(r.JSON200.LeftOut)}})
	})
}
