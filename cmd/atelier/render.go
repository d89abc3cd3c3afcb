package main

type renderCommands struct{}
