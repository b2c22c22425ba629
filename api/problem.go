package api

import (
	"context"
	"errors"
	"math"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/oapi"
)

// statusHungUp is logged for a client that left before its reply. Nobody receives it.
const statusHungUp = 499

func statusOf(code fault.Code) int {
	switch code {
	case fault.MalformedRequest:
		return http.StatusBadRequest
	case fault.Unauthenticated:
		return http.StatusUnauthorized
	case fault.Forbidden, fault.Banned, fault.WrongPassword, fault.InvalidIDToken, fault.WrongNonce:
		return http.StatusForbidden
	case fault.NotFound:
		return http.StatusNotFound
	case fault.MethodNotAllowed:
		return http.StatusMethodNotAllowed
	case fault.NotYourTurn, fault.StalePly, fault.GameNotActive, fault.GameStarted, fault.GameNotOver,
		fault.SeatTaken, fault.AlreadySeated, fault.SeatNotRacing, fault.ColorTaken,
		fault.SeatGone, fault.CannotFill, fault.NotPrivate, fault.NotImported, fault.CannotRematch,
		fault.UsernameTaken, fault.TooManyGames, fault.TooManyInvitations, fault.TooManyReviews, fault.InRatedGame,
		fault.IdentityTaken, fault.TooManyIdentities, fault.LastSignIn, fault.TooManyBlocks,
		fault.CannotAbort, fault.TooManyTournaments, fault.TournamentNotOpen, fault.TournamentFull, fault.TooFewPlayers, fault.TournamentOver,
		fault.TooLate, fault.OfferOpen, fault.OfferClosed, fault.AlreadyOffered, fault.TooManyOffers, fault.CannotDraw, fault.CannotTakeBack:
		return http.StatusConflict
	case fault.TooLarge:
		return http.StatusRequestEntityTooLarge
	case fault.InvalidRequest, fault.IllegalMove:
		return http.StatusUnprocessableEntity
	case fault.RateLimited:
		return http.StatusTooManyRequests
	case fault.Unavailable:
		return http.StatusServiceUnavailable
	case fault.Internal:
	}
	return http.StatusInternalServerError
}

// fail answers with a problem. Only a *fault.Error is shown to the client; the log gets the rest.
func fail(c *gin.Context, err error) {
	c.Abort()
	_ = c.Error(err)
	if c.Writer.Written() {
		return
	}
	if errors.Is(err, context.Canceled) {
		c.Status(statusHungUp)
		return
	}
	f := faultOf(err)
	status := statusOf(f.Code)
	switch status {
	case http.StatusUnauthorized:
		c.Header("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		wait := max(1, int(math.Ceil(f.RetryAfter.Seconds())))
		if c.FullPath() == streamRoute {
			// EventSource gives up for good on any status but 200.
			_ = (&eventStream{w: c.Writer}).retryAfter(seconds(&wait))
			return
		}
		c.Header("Retry-After", strconv.Itoa(wait))
	}
	c.Header("Content-Type", "application/problem+json")
	c.PureJSON(status, problemOf(f))
}

// faultOf returns what a client may be told of an error.
func faultOf(err error) *fault.Error {
	f, ok := errors.AsType[*fault.Error](err)
	if !ok {
		f = fault.New(fault.Internal, "The server failed. Try again; if it goes on, give its operator the X-Request-Id header.")
	}
	return f
}

func problemOf(f *fault.Error) oapi.Problem {
	status := statusOf(f.Code)
	problem := oapi.Problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Code: string(f.Code), Detail: f.Detail, Reason: orNil(f.Reason), Hop: orNil(f.Hop), Line: orNil(f.Line),
	}
	if f.Fields != nil {
		problem.Errors = new(mapSlice(f.Fields, func(f fault.Field) oapi.FieldError {
			return oapi.FieldError{Field: f.Name, Code: string(f.Code), Limit: f.Limit, Detail: f.Detail}
		}))
	}
	return problem
}

// failToBind answers a request that passed validation, but that the generated code cannot bind, such as limit=0x10.
func failToBind(c *gin.Context, _ error) {
	fail(c, fault.BadField("request", fault.BadFormat, "write each parameter once, and plainly: numbers in decimal, booleans as true or false"))
}

// loggable returns what the log may say of an error. A refusal's detail can quote the request, so it gives only the code.
func loggable(err error) string {
	if f, ok := errors.AsType[*fault.Error](err); ok && f.Cause == nil {
		return string(f.Code)
	}
	return err.Error()
}
