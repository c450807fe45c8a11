--  One of each construct. It need not be legal, only well formed.
pragma Ada_2022;
limited private with A.B; with C, D; use C; use all type D.T;
private generic
   type T (<>) is abstract tagged limited private or use Integer;
   type E is (<>); type I is range <>; type M is mod <>; type F is digits <>; type X is delta <> digits <>;
   V : in out T; with function "<" (L, R : T) return Boolean is <>;
   with procedure P is null; with procedure Q is A.R; with procedure S (X : T) is abstract <>;
   with package G is new H (<>); with package K is new H (T, others => <>);
package Outer.Inner with SPARK_Mode, Abstract_State => (S, (U with External => Async_Readers)) is
   N : constant := 16#FF_FF#E1 + 2#1.1#E-2 + 1_0.0e+3;
   type R (D : Boolean := True) is record
      A, B : aliased not null access constant Integer;
      case D is when True => null; when others => C : Character := Character'('''); end case;
   end record R;
   for R use record at mod 8; A at 0 range 0 .. 63; end record;
   type Z is synchronized interface and Y; type W is new Z and Y with null record;
   type Table is array (Positive range <>, Boolean) of aliased access protected function (X : T) return T;
   type Money is delta 0.01 digits 9 range 0.0 .. 9.0; subtype Cheap is Money digits 3;
   Oops : exception; Again : exception renames Oops; Short renames N;
   overriding procedure P (X : in out W) is abstract with Pre'Class => X /= null, Global => in out all;
   procedure Q with Depends => (X =>+ null, null => Y), Global => (in A, B; out synchronized);
   generic package J renames H; generic procedure L renames H; generic function O renames H;
   task type Worker (Id : Natural) is new Z with entry Go (1 .. 3) (X : T); private entry Stop; end Worker;
   protected Lock is entry Seize; private Held : Boolean := False; end;
   function F return Table is [for I in 1 .. 3 | 5 when I > 1 => [@, "a""b", 'x']];
   function G return T is (declare K : constant T := (V with delta A => 1); begin [for E of K => E]'Reduce ("+", 0));
private
   for V'Address use 0; for V use at 0;
end Outer.Inner;
separate (Outer)
protected body Lock is
   entry Seize (for I in Boolean) when not Held is begin requeue Other with abort; end Seize;
end Lock;
function Main return Integer is
   task body Worker is separate;
begin
   <<Top>> Rows : for I : Integer in reverse A'Range (2) when I mod 2 = 0 loop
      exit Rows when (for some J of A => J not in 1 | 2 .. 3) or else (if B then abs C + D ** 2 > 1 else raise E with "m");
   end loop Rows;
   select when Open => accept Go (1) (X : T) do null; end Go; or delay until Noon; or terminate; end select;
   select delay 1.0; then abort abort T1, T2; end select;
   parallel do P; and Q; end do;
   parallel (4) for I in 1 .. 9 loop Parallel (I) := 0; end loop;
   for (K, V) of Map.Iterate loop goto Top when K; end loop;
   P.all (1 .. 2) := new (Pool) T'(Base with F => (case X is when 1 => 2, when others => 3));
   return R : aliased constant T := Standard."+" (1, 2) do null; end return;
exception
   when E : Oops | Again => raise;
end Main;
