interface Props { label: string } //= def interface Props; def field Props.label

export const Button: FC<Props> = ({ label }) => { //= def function Button +3; sig export const Button: FC<Props> = ({ label }) =>
  const onClick = () => {};  //= def function Button.onClick
  return <button onClick={onClick}>function fake() {label}</button>;
};

const Box = styled.div<{ open: boolean }>`color: red;`; //= def constant Box
const link = <a href="/?a=1&b=2">create & edit files</a>; //= def constant link

export default function Page() { return <Button label="}" />; } //= def function Page
