// Package bench holds the benchmarks behind the manual's performance page. Each measures a piece of
// work beside its baseline, and app/scripts/bench.sh prints them as one table.
package bench
