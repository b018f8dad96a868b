"""Which rule does an erratum, a FAQ entry or a ruling speak of?"""
