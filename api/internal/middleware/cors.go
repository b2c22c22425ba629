package middleware

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/rs/cors"
)

// allowOrigins answers pages of these origins with the headers that a browser needs. Others get the same replies without
// the headers, which is what stops a browser, and leaves every reply as openapi.yaml describes it.
func allowOrigins(origins []string) (gin.HandlerFunc, error) {
	patterns, err := parseOrigins(origins)
	if err != nil {
		return nil, err
	}
	options := cors.Options{
		AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete},
		AllowedHeaders: []string{"*"},
		ExposedHeaders: []string{"ETag", "Location", "Retry-After", headerServerTime, headerRequestID},
		MaxAge:         2 * 60 * 60, // seconds, and the most that Chrome heeds
	}
	if patterns != nil { // the library's own wildcard would let http://localhost* match http://localhost.example
		options.AllowOriginFunc = func(origin string) bool {
			return slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(origin) })
		}
	}
	policy := cors.New(options)
	return func(c *gin.Context) {
		preflight := true
		policy.ServeHTTP(c.Writer, c.Request, func(http.ResponseWriter, *http.Request) { preflight = false })
		if preflight {
			c.AbortWithStatus(http.StatusNoContent)
		}
	}, nil
}

var (
	// originSyntax is a scheme, a host that may start with "*.", and an optional port that may be "*".
	originSyntax = regexp.MustCompile(`^[a-z][a-z0-9+.-]*://((\*\.)?[\w-]+(\.[\w-]+)*\.?|\[[0-9a-f:]+\])(:([1-9]\d{0,4}|\*))?$`)
	wildcards    = strings.NewReplacer(`\*\.`, `([\w-]+\.)+`, `:\*`, `(:\d+)?`)
)

// parseOrigins returns a pattern for each origin as a browser would send it, or nil if all are allowed.
// It refuses what no browser's Origin could match.
func parseOrigins(origins []string) ([]*regexp.Regexp, error) {
	var (
		patterns []*regexp.Regexp
		all      bool
	)
	for _, given := range origins {
		origin := strings.ToLower(strings.TrimSpace(given))
		if all = all || origin == "*"; origin == "" || origin == "*" {
			continue
		}
		origin = strings.TrimSuffix(origin, "/")
		if !originSyntax.MatchString(origin) {
			return nil, fmt.Errorf("--cors-origins: %q is not an origin; give a scheme, a host in ASCII and no path, "+
				"as in https://app.example, https://*.example or http://localhost:*", given)
		}
		if strings.HasPrefix(origin, "https://") {
			origin = strings.TrimSuffix(origin, ":443")
		} else if strings.HasPrefix(origin, "http://") {
			origin = strings.TrimSuffix(origin, ":80")
		}
		patterns = append(patterns, regexp.MustCompile("(?i)^"+wildcards.Replace(regexp.QuoteMeta(origin))+"$"))
	}
	if all {
		return nil, nil
	}
	return patterns, nil
}
