package main

type roomCommands struct{}
