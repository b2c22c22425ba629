package server

import (
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"
)

// noticeUntrustedProxies logs, at most once an hour, that X-Forwarded-For came from an address that is not trusted.
// A proxy's address is hard to guess from outside a container, and a wrong guess fails in no other visible way.
func noticeUntrustedProxies(next http.Handler, trusted []string, log *slog.Logger) http.Handler {
	var ranges []netip.Prefix
	for _, entry := range trusted { // which package api has validated
		if prefix, err := netip.ParsePrefix(entry); err == nil {
			ranges = append(ranges, prefix)
		} else if addr, err := netip.ParseAddr(entry); err == nil {
			ranges = append(ranges, netip.PrefixFrom(addr.Unmap(), addr.Unmap().BitLen()))
		}
	}
	seldom := &rate.Sometimes{Interval: time.Hour}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Forwarded-For") != "" {
			peer, err := netip.ParseAddrPort(r.RemoteAddr)
			if err == nil && !slices.ContainsFunc(ranges, func(p netip.Prefix) bool { return p.Contains(peer.Addr()) }) {
				seldom.Do(func() {
					log.WarnContext(r.Context(), "ignoring X-Forwarded-For; if this address is your proxy's, add it to --trusted-proxies",
						"address", peer.Addr().String())
				})
			}
		}
		next.ServeHTTP(w, r)
	})
}
