"""Trials: which way suits a program?"""
