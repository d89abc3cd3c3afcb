//go:build !nogui

package main

type windowCommands struct{}
