package server

import (
	"net/http"
	"net/http/pprof"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/sternhalma/sternhalma/internal/service"
	"github.com/sternhalma/sternhalma/repository"
)

// metrics is what an operator sees on the metrics address. No label holds anything that a client chose.
type metrics struct {
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

func newMetrics(store *repository.Store, svc *service.Service) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "sternhalma_database_connections_in_use", Help: "Connections of the pool that are at work.",
	}, func() float64 { return float64(store.ConnectionsInUse()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "sternhalma_waiting_requests", Help: "Long polls and streams that are open.",
	}, func() float64 { return float64(svc.Waiting()) })

	return &metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "sternhalma_requests_total", Help: "Requests answered, by operationId and HTTP status.",
		}, []string{"operation", "status"}),
		durations: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "sternhalma_request_duration_seconds", Help: "Time to answer, by operationId. It includes the wait of a long poll.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 15, 60},
		}, []string{"operation"}),
	}
}

func (m *metrics) observe(operation string, status int, took time.Duration) {
	m.requests.WithLabelValues(operation, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(operation).Observe(took.Seconds())
}

func (m *metrics) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	// pprof.Cmdline is left out, as flags can hold secrets.
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	return mux
}
