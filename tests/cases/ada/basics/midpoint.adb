procedure Midpoint (Low, High : Natural; Safe, Unsafe : out Natural)
  with Pre => Low <= High, Post => Safe in Low .. High  --! postcondition proved
is
begin
   Safe := Low + (High - Low) / 2;
   Unsafe := (Low + High) / 2;  --! overflow refuted
end Midpoint;
