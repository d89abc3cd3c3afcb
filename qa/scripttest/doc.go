// Package scripttest holds the tests of the scripts that ship with Atelier and of those in its tutorial.
package scripttest
